FROM rust:1.95-bookworm AS build
COPY . /source
RUN cargo install --locked --path /source --root /out

FROM debian:bookworm-slim
RUN useradd --system --uid 2048 --user-group daily2048 && install -d -o daily2048 /data
COPY --from=build /out/bin/daily2048 /usr/local/bin/
USER daily2048
ENV DAILY2048_LISTEN=0.0.0.0:8080 DAILY2048_DATABASE=/data/daily2048.db
VOLUME /data
EXPOSE 8080
ENTRYPOINT ["daily2048"]
