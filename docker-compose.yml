# Start it with a secret of your own: STATEFOLD_TOKEN=... docker compose up --build --detach
x-statefold: &statefold
  build: .
  init: true
  restart: unless-stopped
  depends_on:
    database: {condition: service_healthy}
  volumes:
    - data:/data
  environment:
    STATEFOLD_DATABASE_URL: postgresql://statefold@database:5432/statefold
    # Apart from the URL, where characters such as @ and % would need escaping.
    PGPASSWORD: ${POSTGRES_PASSWORD:-statefold}
    STATEFOLD_TOKEN: ${STATEFOLD_TOKEN:?Set STATEFOLD_TOKEN to a secret of 12 characters or more}
    STATEFOLD_PUBLIC_URL: ${STATEFOLD_PUBLIC_URL:-}
    STATEFOLD_ALLOWED_HOSTS: ${STATEFOLD_ALLOWED_HOSTS:-}
    STATEFOLD_MAX_CACHE: ${STATEFOLD_MAX_CACHE:-}
    STATEFOLD_MAX_FILE: ${STATEFOLD_MAX_FILE:-}
    STATEFOLD_MAX_UNPACKED: ${STATEFOLD_MAX_UNPACKED:-}
    STATEFOLD_MAX_JOBS: ${STATEFOLD_MAX_JOBS:-}
    STATEFOLD_MAX_MEMORY: ${STATEFOLD_MAX_MEMORY:-}
    STATEFOLD_MAX_POSITIONS: ${STATEFOLD_MAX_POSITIONS:-}
    STATEFOLD_MAX_VISITOR_POSITIONS: ${STATEFOLD_MAX_VISITOR_POSITIONS:-}
    STATEFOLD_JOB_PATIENCE: ${STATEFOLD_JOB_PATIENCE:-}
    STATEFOLD_SCHEDULER: ${STATEFOLD_SCHEDULER:-}
    STATEFOLD_RATE_LIMIT: ${STATEFOLD_RATE_LIMIT:-}
    STATEFOLD_LOG_LEVEL: ${STATEFOLD_LOG_LEVEL:-}
    FORWARDED_ALLOW_IPS: ${FORWARDED_ALLOW_IPS:-127.0.0.1}
  logging: &logging
    driver: local

x-cluster: &cluster
  profiles: [cluster]
  build: .
  init: true
  restart: unless-stopped
  volumes:
    - data:/data
  healthcheck: {disable: true}
  logging: *logging

services:
  app:
    <<: *statefold
    command: [statefold, serve, --host, 0.0.0.0, --port, "8000", --no-browser, --no-worker]
    ports:
      - "${STATEFOLD_PORT:-8000}:8000"

  worker:
    <<: *statefold
    command: [statefold, worker]
    healthcheck: {disable: true}

  # With `--profile cluster` and STATEFOLD_SCHEDULER=scheduler:8786, the worker's pieces run on these.
  # Dask runs whatever it is sent, so they have no published port.
  scheduler:
    <<: *cluster
    command: [dask, scheduler, --host, scheduler, --port, "8786", --no-dashboard, --dashboard-address, "127.0.0.1:0"]

  pieces:
    <<: *cluster
    depends_on: [scheduler]
    command:
      [dask, worker, "scheduler:8786", --nthreads, "1", --no-nanny, --memory-limit, "0", --no-dashboard, --dashboard-address, "127.0.0.1:0"]
    deploy: {replicas: 2}

  # It has no published port, so only the services above can reach it.
  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: statefold
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-statefold}
      POSTGRES_DB: statefold
    healthcheck:
      test: [CMD, pg_isready, --host, localhost, --port, "5432", --username, statefold]
      interval: 2s
      retries: 30
    volumes:
      - database:/var/lib/postgresql/data
    logging: *logging

volumes:
  data:
  database:
