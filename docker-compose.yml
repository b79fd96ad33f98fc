# A whole site on one machine. Copy .env.example to .env first; docs/ops/deployment.md has the rest.
name: pandu

x-service: &service
  restart: unless-stopped
  logging:
    driver: json-file
    options: {max-size: 20m, max-file: "5"}

x-pandu: &pandu
  <<: *service
  image: pandu:local
  pull_policy: never
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  env_file: [{path: .env, required: false}]
  environment:
    PANDU_URL: ${PANDU_URL:?set it in .env to the address of the site}
    PANDU_SECRET_KEY: ${PANDU_SECRET_KEY:?set it in .env to the output of openssl rand -hex 32}
    DATABASE_URL: postgres://pandu:${POSTGRES_PASSWORD}@postgres:5432/pandu
    REDIS_URL: redis://:${REDIS_PASSWORD}@redis:6379/0
    # Prometheus asks for the service by its name.
    PANDU_HOSTS: web,${PANDU_HOSTS:-}
    # The volumes are here, whatever .env says.
    PANDU_HOME: /var/lib/pandu
    PANDU_CACHE: /var/cache/pandu
    PANDU_BACKUP_FOLDER: /var/backups/pandu
  volumes:
    - data:/var/lib/pandu
    - models:/var/cache/pandu
    - backups:/var/backups/pandu
  depends_on:
    migrate: {condition: service_completed_successfully}

x-health: &health
  interval: 15s
  timeout: 10s
  retries: 4
  # The first start downloads and converts the search models.
  start_period: 20m

services:
  postgres:
    <<: *service
    image: pgvector/pgvector:pg18
    command:
      - postgres
      - --max_connections=200
      # A failed statement or row may hold what a student wrote.
      - --log_min_error_statement=panic
      - --log_error_verbosity=terse
    environment:
      POSTGRES_USER: pandu
      POSTGRES_DB: pandu
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env to the output of openssl rand -hex 32}
      POSTGRES_INITDB_ARGS: --encoding=UTF8 --locale=C --locale-provider=builtin --builtin-locale=C.UTF-8
    shm_size: 256m
    volumes: ["postgres:/var/lib/postgresql"]
    healthcheck:
      # Over TCP, where the server that only sets up the database doesn't listen.
      test: [CMD, pg_isready, --quiet, --host=127.0.0.1, --username=pandu]
      interval: 5s
      retries: 24

  redis:
    <<: *service
    image: valkey/valkey:9-alpine
    user: valkey
    # Nothing is saved: whatever must last is in PostgreSQL.
    command: [sh, -c, 'exec valkey-server --save "" --requirepass "$$REDISCLI_AUTH"']
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set it in .env to the output of openssl rand -hex 32}
    healthcheck:
      test: [CMD-SHELL, valkey-cli ping | grep -q PONG]
      interval: 5s
      retries: 12

  migrate:
    <<: *pandu
    build: .
    pull_policy: build
    restart: "no"
    command: [pandu, migrate, --no-input]
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}

  web:
    <<: *pandu
    command: [pandu, serve, web, --host, 0.0.0.0]
    ports: ["127.0.0.1:${WEB_PORT:-8000}:8000"]
    stop_grace_period: 70s
    healthcheck:
      <<: *health
      test:
        - CMD
        - python
        - -c
        - from pandu.embedded.site import is_healthy; raise SystemExit(not is_healthy(8000))

  worker:
    <<: *pandu
    command: [pandu, serve, worker]
    stop_grace_period: 70s
    healthcheck:
      <<: *health
      test: [CMD, python, -m, pandu.pulse, default, index]

  beat:
    <<: *pandu
    command: [pandu, serve, beat]
    healthcheck:
      <<: *health
      test: [CMD, python, -m, pandu.pulse, beat]

  proxy:
    <<: *service
    profiles: [tls]
    image: caddy:2
    environment:
      PANDU_URL: ${PANDU_URL}
      PANDU_UPSTREAM: web:8000
    ports: ["80:80", "443:443"]
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on: [web]

  prometheus:
    <<: *service
    profiles: [monitoring]
    image: prom/prometheus:v3.5.0
    ports: ["127.0.0.1:9090:9090"]
    secrets: [metrics_token]
    volumes:
      - ./deploy/prometheus:/etc/prometheus:ro
      - prometheus:/prometheus

  grafana:
    <<: *service
    profiles: [monitoring]
    image: grafana/grafana:12.1.0
    # Checked here, since Compose would demand it also with this profile off.
    entrypoint: [sh, -c, ': "$${GF_SECURITY_ADMIN_PASSWORD:?set GRAFANA_PASSWORD in .env}"; exec /run.sh']
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:-}
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GRAFANA_DATABASE_PASSWORD: ${GRAFANA_DATABASE_PASSWORD:-}
    ports: ["127.0.0.1:3000:3000"]
    volumes:
      - ./deploy/grafana/datasources.yml:/etc/grafana/provisioning/datasources/pandu.yml:ro
      - ./deploy/grafana/dashboards.yml:/etc/grafana/provisioning/dashboards/pandu.yml:ro
      - ./deploy/grafana/dashboard.json:/etc/grafana/dashboards/pandu.json:ro
      - grafana:/var/lib/grafana

secrets:
  metrics_token: {environment: METRICS_TOKEN}

volumes:
  postgres:
  data:
  models:
  backups:
  certificates:
  prometheus:
  grafana:
