"""The App: the webhook endpoint and the durable queue behind it."""
