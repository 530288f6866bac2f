services:
  bot:
    build: .
    # The whole file, so that the bot can refuse a misspelt name.
    env_file: .env
    environment:
      EIGHTS_DATABASE: /data/eights.db
      DISCORD_TOKEN: ${DISCORD_TOKEN:?Put your token in .env}
      EIGHTS_LOG_LEVEL: ${EIGHTS_LOG_LEVEL:-INFO}
      EIGHTS_BACKUPS: ${EIGHTS_BACKUPS:-}
      EIGHTS_METRICS_PORT: ${EIGHTS_METRICS_PORT:-9888}
      EIGHTS_METRICS_HOST: ${EIGHTS_METRICS_HOST:-}
      EIGHTS_SHARD_COUNT: ${EIGHTS_SHARD_COUNT:-}
      EIGHTS_API_BASE: ${EIGHTS_API_BASE:-}
    volumes:
      - data:/data
    # Without an init process, a SIGTERM in the bot's first seconds would be ignored.
    init: true
    restart: unless-stopped
    healthcheck:
      test:
        - CMD
        - python
        - -c
        # The empty ProxyHandler keeps the request away from any http_proxy.
        - import sys, urllib.request as r; r.build_opener(r.ProxyHandler({})).open(sys.argv[1])
        - http://127.0.0.1:${EIGHTS_METRICS_PORT:-9888}/healthz
      interval: 30s
      timeout: 10s
      start_period: 2m

volumes:
  data:
