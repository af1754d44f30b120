# Kabale on PostgreSQL and Redis. docs/operating.md says what goes in .env.

x-kabale: &kabale
  build: .
  init: true
  restart: unless-stopped
  volumes:
    - data:/data
  environment:
    DATABASE_URL: postgres://kabale:${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}@postgres/kabale
    REDIS_URL: redis://redis/0
    KABALE_GAMES: ${KABALE_GAMES:-}
    KABALE_HOSTS: ${KABALE_HOSTS:-}
    KABALE_HTTPS: ${KABALE_HTTPS:-off}
    KABALE_TIME_ZONE: ${KABALE_TIME_ZONE:-UTC}
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_healthy

services:
  migrate:
    <<: *kabale
    command: [migrate]
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy

  web:
    <<: *kabale
    command: [service, web, --host, 0.0.0.0]
    ports:
      - 127.0.0.1:8000:8000
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as r; r.urlopen("http://localhost:8000/healthz")
      interval: 10s

  worker:
    <<: *kabale
    command: [service, worker]

  hints:
    <<: *kabale
    command: [service, hints]

  beat:
    <<: *kabale
    command: [service, beat]

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: kabale
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, localhost, --username, kabale]
      interval: 3s
      retries: 20

  redis:
    image: redis:7
    restart: unless-stopped
    # It carries only tasks that beat sends again, so nothing is saved.
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 3s

volumes:
  data:
  postgres:
