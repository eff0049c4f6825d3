// Calls each route with only the fields that it needs, and reads one typed field of each reply.
import createClient from 'openapi-fetch';
import type { components, paths } from '../generated/api.js';

type Schemas = components['schemas'];

const grid = ['...', '.#.'];

// @ts-expect-error: the entry is required
export const withoutEntry: Schemas['FloodRequest'] = { grid };
// @ts-expect-error: this is no search
export const unknownSearch: Schemas['PathsRequest'] = { grid, entry: [0, 0], search: 'astar' };
// @ts-expect-error: only a flood has a mask
export const maskOfRegions: Schemas['BatchQuery'] = { op: 'regions', format: 'mask' };

export const gridForms: Schemas['Grid'][] = [
  [[0, 'a', true, null]],
  '.#\n..',
  [[[255, 0, 0], [0, 0, 0, 128]]],
  [[{ top: true, left: false, visited: 1 }]],
  { width: 1, height: 1, data: [0] },
  { width: 1, height: 1, bits: 8, data: 'AA==' },
  { type: 'tilelayer', name: 'ground', width: 1, height: 1, data: [0] },
];

export async function callEveryRoute(baseUrl: string): Promise<Record<keyof paths, unknown>> {
  const { GET } = createClient<paths>({ baseUrl });
  const { POST } = createClient<paths, `application/${string}`>({ baseUrl });
  const body = { grid, entry: [0, 0] };
  const batch = await POST('/v1/batch', { body: { grid, queries: [{ op: 'regions' }] } });
  const result = batch.data?.results[0];
  return {
    '/v1/paths': (await POST('/v1/paths', { body })).data?.paths[0].exit,
    '/v1/paths/all': (await POST('/v1/paths/all', { body })).data?.paths.length,
    '/v1/flood': (await POST('/v1/flood', { body })).data?.size,
    '/v1/regions': (await POST('/v1/regions', { body: { grid: [] } })).error?.code,
    '/v1/distances': (await POST('/v1/distances', { body })).data?.farthest?.cost,
    '/v1/batch': result?.op === 'regions' && !('error' in result) && result.count,
    '/v1/grid': (await POST('/v1/grid', { body: { file: '0,1,0\n0,0,0' } })).data?.form,
    '/v1/limits': (await GET('/v1/limits')).data?.max_side,
    '/healthz': (await GET('/healthz')).data?.status,
    '/readyz': (await GET('/readyz')).data?.status,
    '/metrics': (await GET('/metrics', { parseAs: 'text' })).data?.includes('# TYPE'),
    '/openapi.yaml': (await GET('/openapi.yaml', { parseAs: 'text' })).data?.startsWith('openapi'),
    '/': (await GET('/', { parseAs: 'text' })).response.status,
  };
}
