# Kabale on PostgreSQL and Redis, behind a TLS proxy. See docs/operators/deploying.md for .env.

x-service: &service
  restart: unless-stopped
  security_opt:
    - no-new-privileges:true
  logging:
    driver: local # which rotates its files

x-kabale: &kabale
  <<: *service
  build: .
  init: true
  stop_grace_period: 30s
  volumes:
    - data:/data
    - ./rules:/rules:ro # the site's own rule files
  environment:
    DATABASE_URL: postgres://kabale:${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}@postgres/kabale
    REDIS_URL: redis://redis/0
    KABALE_HOSTS: ${KABALE_DOMAIN:-localhost}
    KABALE_URL: https://${KABALE_DOMAIN:-localhost}
    KABALE_HTTPS: "on"
    # Only the proxy publishes ports, so whatever reaches the web service is on Docker's network.
    KABALE_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    KABALE_PULSE_FILE: /tmp/pulse
    # If empty, the first process makes a key and keeps it in the data volume.
    KABALE_SECRET_KEY: ${KABALE_SECRET_KEY:-}
    KABALE_METRICS_TOKEN: ${KABALE_METRICS_TOKEN:-}
    KABALE_BACKUP_HOURS: ${KABALE_BACKUP_HOURS:-}
    KABALE_BACKUPS_KEPT: ${KABALE_BACKUPS_KEPT:-}
    KABALE_GAMES: ${KABALE_GAMES:-}
    KABALE_RULES_DIR: /rules
    KABALE_TIME_ZONE: ${KABALE_TIME_ZONE:-}
    KABALE_FAIR_PLAY: ${KABALE_FAIR_PLAY:-}
    KABALE_RATE_LIMITS: ${KABALE_RATE_LIMITS:-}
    KABALE_MAIL_FROM: ${KABALE_MAIL_FROM:-}
    KABALE_PUSH_HOSTS: ${KABALE_PUSH_HOSTS:-}
    EMAIL_URL: ${EMAIL_URL:-}
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_healthy

# A worker is silent during a task, and a new one first compiles the solver.
x-heartbeat: &heartbeat
  test: [CMD-SHELL, "find $$KABALE_PULSE_FILE -mmin -10 | grep -q ."]
  interval: 30s
  start_period: 2m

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
    deploy:
      replicas: ${KABALE_WEB_PROCESSES:-2}
    ulimits: &many-sockets
      nofile: 65536
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as r; r.urlopen("http://127.0.0.1:8000/healthz")
      interval: 10s
      start_period: 1m

  worker:
    <<: *kabale
    command: [service, worker]
    healthcheck: *heartbeat

  hints:
    <<: *kabale
    command: [service, hints]
    deploy:
      replicas: ${KABALE_HINT_WORKERS:-1}
    healthcheck: *heartbeat

  beat:
    <<: *kabale
    command: [service, beat]
    healthcheck: *heartbeat

  proxy:
    <<: *service
    image: caddy:2
    environment:
      KABALE_DOMAIN: ${KABALE_DOMAIN:-localhost}
    ports:
      - 80:80
      - 443:443
      - 443:443/udp
    networks: [public, default]
    ulimits: *many-sockets
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on:
      web:
        condition: service_healthy
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8080/"]
      interval: 10s

  postgres:
    <<: *service
    image: postgres:17
    # Each of the site's processes opens at most 16.
    command: [postgres, -c, max_connections=300]
    shm_size: 256m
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
    <<: *service
    image: redis:7
    # It holds only tasks that are sent again, and counts of requests, so nothing is saved.
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 3s

networks:
  # Without IPv6 here, Docker relays every IPv6 visitor from one address of its own.
  public:
    enable_ipv6: ${KABALE_IPV6:-true}

volumes:
  certificates:
  data:
  postgres:
