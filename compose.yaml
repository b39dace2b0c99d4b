# Two nodes on one Postgres. Put the settings in .env; docs/operations.md lists what it needs.
x-node: &node
  build: .
  env_file: .env
  environment:
    DRAFTHAND_DATABASE_URL: postgresql://drafthand@postgres/drafthand
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
  depends_on:
    postgres:
      condition: service_healthy
  init: true
  restart: unless-stopped  # a node ends itself if it loses the database
  stop_grace_period: 40s

services:
  node-1:
    <<: *node
    ports: ["127.0.0.1:3001:3000"]
    volumes: ["node-1:/data"]
  node-2:
    <<: *node
    ports: ["127.0.0.1:3002:3000"]
    volumes: ["node-2:/data"]
  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: drafthand
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username drafthand
      interval: 2s
      retries: 30
    restart: unless-stopped
    volumes: ["postgres:/var/lib/postgresql/data"]

volumes:
  node-1:
  node-2:
  postgres:
