# Untried: no container engine has built this file. docs/guide/install.md says how to use it.
FROM debian:12-slim AS build
COPY . /src
RUN /src/scripts/make-deb.sh

FROM debian:12-slim
COPY --from=build /src/build/geoloop_*.deb /tmp/
RUN apt-get update && apt-get install -y --no-install-recommends /tmp/geoloop_*.deb \
    && rm -rf /tmp/*.deb /var/lib/apt/lists/*
USER nobody
WORKDIR /runs
ENTRYPOINT ["geoloop"]
