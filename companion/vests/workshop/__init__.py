"""The technician's tools: the fleet, flashing, updates, self-tests, support bundles and cards."""
