x-answerkey: &answerkey
  build: .
  init: true
  # Reports and the store are written as this user. On Linux, give the output of `id -u` if it is not 1000.
  user: ${DOCKER_USER:-1000:1000}
  volumes:
    # Answerkey finds .env, the workbooks, the store and reports/ here, as it does outside a container.
    - .:/project
    - models:/models
  extra_hosts:
    # Inside the container, localhost is the container. This name is the machine that runs it.
    - host.docker.internal:host-gateway

x-on-postgres: &on-postgres
  <<: *answerkey
  environment:
    ANSWERKEY_STORE: postgres://answerkey@postgres/answerkey
    PGPASSWORD: ${POSTGRES_PASSWORD:-}
    ANSWERKEY_THREADS: 1
  depends_on:
    postgres:
      condition: service_healthy

services:
  answerkey: *answerkey

  postgres:
    profiles: [workers, submit]
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: answerkey
      # Set it in .env: the image does not start without one.
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, answerkey]
      interval: 2s
      retries: 30

  worker:
    <<: *on-postgres
    profiles: [workers]
    command: [worker]
    restart: unless-stopped
    # A request under way may take this long to finish.
    stop_grace_period: 3m

  # Any command against the shared store: docker compose run --rm submit run FILE --distributed
  submit:
    <<: *on-postgres
    profiles: [submit]

volumes:
  models:
  postgres:
