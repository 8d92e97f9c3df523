# `docker compose up -d`, then `docker compose logs rollbook` for the host's link. See docs/operations.md.
name: rollbook

services:
  rollbook:
    build: .
    init: true
    restart: unless-stopped
    ports:
      - "${ROLLBOOK_PORT:-8765}:8765"
    environment:
      ROLLBOOK_REDIS: redis://redis:6379
      ROLLBOOK_PUBLIC_URL: ${ROLLBOOK_PUBLIC_URL:-http://localhost:${ROLLBOOK_PORT:-8765}}
      # These are passed on from the shell or from .env, if they are set there.
      ROLLBOOK_HOST_KEY:
      ROLLBOOK_WORKERS:
      ROLLBOOK_TRUSTED_PROXY:
      ROLLBOOK_ALLOW_ORIGIN:
      ROLLBOOK_COMMANDS_PER_SECOND:
      ROLLBOOK_LOG_FORMAT:
    volumes:
      - server-data:/data
    networks: [default, store]
    depends_on:
      redis:
        condition: service_healthy
    healthcheck:
      test: [CMD, python, -m, rollbook_server.health]
      interval: 10s
      timeout: 5s
      start_period: 40s
    stop_grace_period: 15s
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  redis:
    image: redis:7.4-alpine
    restart: unless-stopped
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --maxmemory-policy, noeviction, --save, ""]
    volumes:
      - redis-data:/data
    networks: [store]
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -qx PONG"]
      interval: 5s
      timeout: 3s
      start_period: 60s

networks:
  store:
    internal: true

volumes:
  server-data:
  redis-data:
