# From the top of the repository: docker build -f packaging/Dockerfile -t wingmate-server .
FROM rust:1.95-slim-bookworm AS build
RUN apt-get update && apt-get install -y --no-install-recommends npm python3
WORKDIR /source
COPY . .
RUN cargo build --release --locked -p wingmate-server -p wingmate-replay -p wingmate-content \
    && python3 packaging/licences.py wingmate-server wingmate-replay wingmate-content >THIRD-PARTY-LICENSES
RUN scripts/build-web

FROM debian:bookworm-slim
RUN useradd --uid 7460 --user-group --no-create-home --shell /usr/sbin/nologin wingmate \
    && install -d -m 700 -o wingmate -g wingmate /var/lib/wingmate
COPY --from=build /source/target/release/wingmate-server /source/target/release/wingmate-replay \
    /source/target/release/wingmate-pack /usr/local/bin/
COPY --from=build /source/LICENSE-APACHE /source/LICENSE-MIT /source/THIRD-PARTY-LICENSES /usr/share/doc/wingmate-server/
COPY --from=build /source/target/web /usr/local/share/wingmate/web
# A number, so that Kubernetes can tell that it isn't root.
USER 7460:7460
# The invite is a secret, so it goes to a private file and never to the container's log.
ENV WINGMATE_BIND=0.0.0.0:7460 WINGMATE_DATA_DIR=/var/lib/wingmate WINGMATE_INVITE_FILE=/var/lib/wingmate/invite
VOLUME /var/lib/wingmate
# The second is for the site, with WINGMATE_WEB=0.0.0.0:7462.
EXPOSE 7460/udp 7462/tcp
ENTRYPOINT ["wingmate-server"]
