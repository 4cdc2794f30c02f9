# One server, which also queues the watches' runs, and three workers, on one Postgres. See docs/store.md.
x-semole: &semole
  build: .
  init: true
  restart: unless-stopped
  volumes:
    - ${SEMOLE_DIR:-./definitions}:/data:ro
  # The secrets that your templates and watches name.
  env_file:
    - path: .env
      required: false
  environment:
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD}
    SEMOLE_API_KEY: ${SEMOLE_API_KEY:?Set SEMOLE_API_KEY}
  depends_on:
    postgres:
      condition: service_healthy

services:
  server:
    <<: *semole
    command: [serve, --host, 0.0.0.0, --store, "postgres://semole@postgres/semole"]
    ports:
      - 127.0.0.1:4000:4000

  worker:
    <<: *semole
    command: [worker, --store, "postgres://semole@postgres/semole"]
    deploy:
      replicas: 3

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: semole
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, semole]
      interval: 2s
      retries: 30

volumes:
  postgres:
