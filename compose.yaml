services:
  bot:
    build: .
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?Put your token in .env}
      EIGHTS_LOG_LEVEL: ${EIGHTS_LOG_LEVEL:-INFO}
      EIGHTS_SHARD_COUNT: ${EIGHTS_SHARD_COUNT:-}
      EIGHTS_API_BASE: ${EIGHTS_API_BASE:-}
    volumes:
      - data:/data
    restart: unless-stopped

volumes:
  data:
