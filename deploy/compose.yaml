# One server on SQLite. Its variables come from deploy/.env; see docs/operating.md.
services:
  coedit:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    environment:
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
      # A proxy on this host arrives from the container network's gateway.
      COEDIT_TRUSTED_PROXIES: 172.16.0.0/12,192.168.0.0/16
    ports:
      - 127.0.0.1:4000:4000
    volumes:
      - data:/data
    read_only: true
    tmpfs: /tmp
    cap_drop: [ALL]
    restart: unless-stopped
    stop_grace_period: 30s

volumes:
  data:
