// openapi.yaml, and checks of real traffic against it.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import Ajv from 'ajv/dist/2020.js';
import { parse } from 'yaml';
import { top } from './server.js';

const TRANSPORT_HEADERS = ['connection', 'content-length', 'content-type', 'date'];

export const source = readFileSync(`${top}openapi.yaml`, 'utf8');
export const reference = parse(source);
export const { schemas } = reference.components;

// Follows $ref; what stands beside it wins.
export function resolve({ $ref, ...own }) {
  if (!$ref) return own;
  const [, , kind, name] = $ref.split('/');
  return { ...resolve(reference.components[kind][name]), ...own };
}

export const operations = Object.entries(reference.paths).map(([route, item]) => {
  const operation = item.post ?? item.get;
  return { route, ...operation, request: operation.requestBody?.content['application/json'] };
});

export function propertiesOf(schema) {
  const { allOf = [], properties = {} } = resolve(schema);
  const own = Object.entries(properties).map(([name, property]) => [name, resolve(property)]);
  return Object.assign(Object.fromEntries(own), ...allOf.map(propertiesOf));
}

// Ajv refuses keywords that it does not know, so it is given the schemas without the rest.
const ajv = new Ajv({ strictTypes: false, formats: { int64: true, double: true, binary: true } });
const relocated = (schema) =>
  JSON.parse(JSON.stringify(schema).replaceAll('#/components/schemas/', 'mazed#/$defs/'));
ajv.addSchema({ $id: 'mazed', $defs: relocated(schemas) });
const validators = new Map();

// Returns what is wrong with the value, if anything.
export function faultOf(schema, value) {
  if (!validators.has(schema)) validators.set(schema, ajv.compile(relocated(schema)));
  const validate = validators.get(schema);
  return validate(value) ? undefined : ajv.errorsText(validate.errors);
}

export function assertMatches(schema, value) {
  const fault = faultOf(schema, value);
  assert(!fault, `${fault} in ${JSON.stringify(value)}`);
}

export function responseFor({ route, method, status }) {
  const responses = reference.paths[route]?.[method]?.responses;
  if (!responses) return reference.components.responses.Refused;
  const response = responses[status] ?? responses[`${Math.floor(status / 100)}XX`];
  assert(response, `${route} does not document status ${status}`);
  return resolve(response);
}

// The headers that any reply may have are named in the introduction.
export function assertHeadersDocumented(headers, declared) {
  for (const [name, header] of Object.entries(declared))
    assertMatches(resolve(header).schema, headers[name.toLowerCase()]);
  const introduced = reference.info.description.match(/(?<=`)[A-Z][a-z-][\w-]*(?=`)/g);
  const known = [...TRANSPORT_HEADERS, ...Object.keys(declared), ...introduced];
  for (const name of Object.keys(headers))
    assert(
      known.some((other) => other.toLowerCase() === name),
      `the header ${name} is not documented`,
    );
}

export function assertDocumented(reply) {
  const { headers, content } = responseFor(reply);
  assertHeadersDocumented(reply.headers, headers);
  assert(content[reply.type], `${reply.route} does not document ${reply.type}`);
  assertMatches(content[reply.type].schema, reply.body);
}
