# Needs a password for the database: echo "POSTGRES_PASSWORD=$(openssl rand -hex 24)" > .env
services:
  tallyback: &tallyback
    build: .
    init: true
    restart: unless-stopped
    ports: ['127.0.0.1:3000:3000']
    environment: &settings
      DATABASE_URL: postgres://tallyback@postgres/tallyback
      # Outside the URL, so that a password may hold any character.
      PGPASSWORD: &password ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
      PUBLIC_URL: ${PUBLIC_URL:-}
      # A proxy on the host reaches the container from this network's private range.
      TRUST_PROXY: ${TRUST_PROXY:-loopback,uniquelocal}
      ADMIN_EMAIL: ${ADMIN_EMAIL:-}
      ADMIN_PASSWORD: ${ADMIN_PASSWORD:-}
      LOG_LEVEL: ${LOG_LEVEL:-}
      METRICS_TOKEN: ${METRICS_TOKEN:-}
      EVENTS_IN_MEMORY: ${EVENTS_IN_MEMORY:-}
      KEEP_TOTALS_DAYS: ${KEEP_TOTALS_DAYS:-}
      KEEP_RUNS_DAYS: ${KEEP_RUNS_DAYS:-}
    # Docker would keep every line for good.
    logging: { driver: local }
    depends_on:
      postgres: { condition: service_healthy }

  postgres: &postgres
    image: postgres:17
    restart: unless-stopped
    shm_size: 256mb
    # Keeps the rows and statements behind an error out of its log.
    command: ['postgres', '-c', 'log_error_verbosity=terse', '-c', 'log_min_error_statement=panic']
    logging: { driver: local }
    environment:
      POSTGRES_USER: tallyback
      POSTGRES_PASSWORD: *password
    volumes: ['postgres:/var/lib/postgresql/data']
    healthcheck:
      test: ['CMD', 'pg_isready', '-h', '127.0.0.1', '-U', 'tallyback']
      interval: 2s
      retries: 30

  # In place of the two above, on a coordinator with two workers: docker compose up -d --build tallyback-citus
  tallyback-citus:
    <<: *tallyback
    profiles: [citus]
    environment: &citus-settings
      <<: *settings
      DATABASE_URL: postgres://tallyback@citus-coordinator/tallyback
    depends_on:
      citus-distribute: { condition: service_completed_successfully }

  citus-distribute:
    build: .
    profiles: [citus]
    command: ['distribute', '--worker', 'citus-worker-1', '--worker', 'citus-worker-2']
    environment: *citus-settings
    depends_on:
      citus-coordinator: { condition: service_healthy }
      citus-worker-1: { condition: service_healthy }
      citus-worker-2: { condition: service_healthy }

  citus-coordinator: &citus
    <<: *postgres
    image: citusdata/citus:13.2.0
    profiles: [citus]
    command:
      - postgres
      - --log_error_verbosity=terse
      - --log_min_error_statement=panic
      - --citus.enable_statistics_collection=off
    environment:
      POSTGRES_USER: tallyback
      POSTGRES_PASSWORD: *password
      # With which the machines connect to each other.
      PGPASSWORD: *password
    volumes: ['citus-coordinator:/var/lib/postgresql/data']

  citus-worker-1:
    <<: *citus
    volumes: ['citus-worker-1:/var/lib/postgresql/data']

  citus-worker-2:
    <<: *citus
    volumes: ['citus-worker-2:/var/lib/postgresql/data']

volumes:
  postgres:
  citus-coordinator:
  citus-worker-1:
  citus-worker-2:
