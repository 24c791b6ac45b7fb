# Two instances on one PostgreSQL, behind nginx. docs/operations/deployment.md has the first start.
name: lanyard

x-instance: &instance
  build: { context: .., dockerfile: deploy/Dockerfile }
  command:
    - serve
    - --listen=0.0.0.0
    - --public-url=${PUBLIC_URL:?Set PUBLIC_URL in deploy/.env}
    - --trust-proxy=172.30.84.0/24
  environment:
    LANYARD_DATABASE_URL: postgres://lanyard@database/lanyard
    PGPASSWORD: ${DATABASE_PASSWORD:?Set DATABASE_PASSWORD in deploy/.env}
    LANYARD_DATA_KEY_FILE: /run/secrets/data-key
  secrets: [data-key]
  volumes: [profile:/var/lib/lanyard]
  depends_on:
    database: { condition: service_healthy }
  healthcheck:
    test:
      - CMD
      - node
      - -e
      - "fetch('http://127.0.0.1:8470/readyz').then(({ ok }) => process.exit(ok ? 0 : 1))"
    interval: 10s
  restart: unless-stopped
  stop_grace_period: 45s

services:
  database:
    image: postgres:15
    environment:
      POSTGRES_USER: lanyard
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:?Set DATABASE_PASSWORD in deploy/.env}
    volumes: [database:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, lanyard]
      interval: 5s
    restart: unless-stopped

  lanyard-1: *instance
  lanyard-2: *instance

  proxy:
    image: nginx:stable
    ports: ['443:443']
    volumes: [./nginx.conf:/etc/nginx/conf.d/default.conf:ro]
    secrets: [tls-cert, tls-key]
    depends_on:
      lanyard-1: { condition: service_healthy, restart: true }
      lanyard-2: { condition: service_healthy, restart: true }
    restart: unless-stopped

networks:
  default:
    ipam:
      config: [{ subnet: 172.30.84.0/24 }]

secrets:
  data-key: { file: ./secrets/data.key }
  tls-cert: { file: ./secrets/cert.pem }
  tls-key: { file: ./secrets/key.pem }

volumes:
  database:
  profile:
