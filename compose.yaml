services:
  hearts:
    build: .
    env_file: .env
    environment:
      # These win over .env: a database anywhere else would be lost with the container.
      HEARTS_DATABASE: /data/hearts.db
      HEARTS_HEALTH_PORT: "8080"
    volumes:
      - hearts-data:/data
    restart: unless-stopped
    healthcheck:
      # The check itself is the image's.
      interval: 30s
      retries: 3

volumes:
  hearts-data:
