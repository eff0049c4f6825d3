"""The manifests fit Kubernetes' own models, and the files in docker/ agree with mazed's limits."""

import json
import os
import re
import unittest
from pathlib import Path
from types import SimpleNamespace

import kubernetes.client
import yaml

LIMITS = json.loads(os.environ["MAZED_LIMITS"])
COMPOSE = yaml.safe_load(Path("docker/compose.yaml").read_text())
MANIFESTS = {
    manifest["kind"]: manifest
    for manifest in yaml.safe_load_all(Path("docker/kubernetes.yaml").read_text())
}
POD = MANIFESTS["Deployment"]["spec"]["template"]


def through_model(manifest):
    """A missing field raises; an unknown or mistyped one comes back dropped or changed."""
    version = manifest["apiVersion"].split("/")[-1].capitalize()
    model = version + manifest["kind"]
    if not hasattr(kubernetes.client, model):
        model = f"{version}beta2{manifest['kind']}"  # autoscaling/v2 in clients before 1.23
    client = kubernetes.client.ApiClient()
    parsed = client.deserialize(SimpleNamespace(data=json.dumps(manifest)), model)
    return client.sanitize_for_serialization(parsed)


def nginx_number(directive, unit):
    return int(re.search(rf"{directive} (\d+){unit};", Path("docker/nginx.conf").read_text())[1])


class Kubernetes(unittest.TestCase):
    maxDiff = None

    def test_every_field_is_known_and_well_typed(self):
        self.assertEqual(set(MANIFESTS), {"Deployment", "Service", "HorizontalPodAutoscaler"})
        for manifest in MANIFESTS.values():
            self.assertEqual(through_model(manifest), manifest)

    def test_a_misspelt_field_would_be_noticed(self):
        misspelt = {**MANIFESTS["Service"], "spec": {"selectors": {"app": "mazed"}}}
        self.assertNotEqual(through_model(misspelt), misspelt)

    def test_the_parts_find_each_other(self):
        deployment, service = MANIFESTS["Deployment"], MANIFESTS["Service"]["spec"]
        self.assertEqual(deployment["spec"]["selector"]["matchLabels"], POD["metadata"]["labels"])
        self.assertEqual(service["selector"], POD["metadata"]["labels"])
        scaled = MANIFESTS["HorizontalPodAutoscaler"]["spec"]["scaleTargetRef"]
        self.assertEqual(scaled["name"], deployment["metadata"]["name"])
        container = POD["spec"]["containers"][0]
        port = container["ports"][0]["name"]
        self.assertEqual(service["ports"][0]["targetPort"], port)
        for probe, path in ("readinessProbe", "/readyz"), ("livenessProbe", "/healthz"):
            self.assertEqual(container[probe]["httpGet"], {"path": path, "port": port})

    def test_the_service_does_not_set_mazed_port(self):
        self.assertIs(POD["spec"]["enableServiceLinks"], False)


class Limits(unittest.TestCase):
    def test_a_replica_has_time_to_stop(self):
        needed = (LIMITS["drain_ms"] + LIMITS["grace_ms"]) / 1000
        self.assertGreater(POD["spec"]["terminationGracePeriodSeconds"], needed)
        period = COMPOSE["services"]["mazed"]["stop_grace_period"]
        self.assertGreater(int(period.removesuffix("s")), needed)

    def test_nginx_matches_them(self):
        self.assertEqual(nginx_number("client_max_body_size", "m") << 20, LIMITS["max_body"])
        self.assertLess(nginx_number("keepalive_timeout", "s") * 1000, LIMITS["idle_ms"])
        self.assertGreater(nginx_number("proxy_read_timeout", "s") * 1000, LIMITS["time_limit_ms"])


if __name__ == "__main__":
    unittest.main()
