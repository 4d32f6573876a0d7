services:
  answerkey:
    build: .
    image: answerkey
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

volumes:
  models:
