# Untried: no container engine has run this file. docs/reference/access.md says how to use it.
# The proxy runs on the host, as in nginx.conf, and only the host can reach the published port.
services:
  geoloop:
    build:
      context: ../..
      dockerfile: Containerfile
    command: serve --dir /runs/clients --listen 0.0.0.0 --public-url https://geo.example.com
    user: "1000:1000" # the owner of /srv/geoloop
    environment:
      HOME: /runs
    volumes:
      - /srv/geoloop:/runs
    ports:
      - 127.0.0.1:7460:7460
    restart: unless-stopped
