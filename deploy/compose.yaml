# The schedule, the review desk and a nightly backup, on one volume. See docs/hosting.md.
name: orbench

x-orbench: &orbench
  image: localhost/orbench-etl
  pull_policy: never
  init: true
  restart: unless-stopped
  volumes: [data:/data]
  environment:
    ORBENCH_CONTACT: ${ORBENCH_CONTACT:?Set it to an address at which site owners can reach you}
    ORBENCH_WEBHOOK_URL: ${ORBENCH_WEBHOOK_URL:-}
    ORBENCH_PROXY_URL: ${ORBENCH_PROXY_URL:-}
    ORBENCH_ALLOWED_HOSTS: ${ORBENCH_ALLOWED_HOSTS:-}
    FORWARDED_ALLOW_IPS: ${FORWARDED_ALLOW_IPS:-127.0.0.1}
    GITHUB_TOKEN: ${GITHUB_TOKEN:-}
    HF_TOKEN: ${HF_TOKEN:-}

services:
  schedule:
    <<: *orbench
    build:
      context: ..
      dockerfile: deploy/Containerfile
      args:
        BROWSER: ${ORBENCH_WITH_BROWSER:-false}
    command: [./schedule.sh]
    healthcheck:
      test: [CMD, orbench, status, --check]
      interval: 30m
      retries: 1

  desk:
    <<: *orbench
    command: [orbench, serve, --host, 0.0.0.0]
    ports: ["127.0.0.1:8000:8000"]

  backup:
    <<: *orbench
    command: [./backup.sh, /data/backups]

volumes:
  data:
