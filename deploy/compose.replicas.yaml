# Two replicas on PostgreSQL, behind nginx. Its variables come from deploy/.env; see docs/operating.md.
x-replica: &replica
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  environment:
    COEDIT_DATABASE: postgresql://coedit@postgres/coedit
    PGPASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env}
    COEDIT_API_KEY: ${COEDIT_API_KEY:?set it in deploy/.env}
    COEDIT_OPERATOR_TOKEN: ${COEDIT_OPERATOR_TOKEN:?set it in deploy/.env}
    COEDIT_PUBLIC_URL: ${COEDIT_PUBLIC_URL:-}
    COEDIT_ACCOUNTS: ${COEDIT_ACCOUNTS:-}
    COEDIT_OIDC_ISSUER: ${COEDIT_OIDC_ISSUER:-}
    COEDIT_OIDC_CLIENT_ID: ${COEDIT_OIDC_CLIENT_ID:-}
    COEDIT_OIDC_CLIENT_SECRET: ${COEDIT_OIDC_CLIENT_SECRET:-}
    COEDIT_OIDC_DOMAINS: ${COEDIT_OIDC_DOMAINS:-}
    COEDIT_SMTP_URL: ${COEDIT_SMTP_URL:-}
    COEDIT_MAIL_FROM: ${COEDIT_MAIL_FROM:-}
    COEDIT_WEBHOOK_NETWORKS: ${COEDIT_WEBHOOK_NETWORKS:-}
    # No port of a replica is published, and nginx overwrites what a client claims.
    COEDIT_TRUSTED_PROXIES: "*"
  depends_on:
    postgres:
      condition: service_healthy
  read_only: true
  tmpfs: /tmp
  cap_drop: [ALL]
  restart: unless-stopped
  stop_grace_period: 30s

services:
  coedit-a: *replica
  coedit-b: *replica

  proxy:
    image: nginx:stable
    ports:
      - 127.0.0.1:8080:8080
    volumes:
      - ./nginx.conf:/etc/nginx/nginx.conf:ro
    depends_on: [coedit-a, coedit-b]
    restart: unless-stopped

  postgres:
    image: postgres:15
    environment:
      POSTGRES_USER: coedit
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=coedit]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  postgres:
