# From the project's folder: docker build -f deploy/Dockerfile -t lanyard .
FROM node:24-bookworm AS build
WORKDIR /source
COPY . .
RUN mkdir /packed && npm pack --pack-destination /packed

FROM node:24-bookworm-slim
RUN --mount=from=build,source=/packed,target=/packed \
    npm install -g --omit=optional --omit=peer /packed/lanyard-*.tgz \
    && npm cache clean --force \
    && install -d -o node -g node -m 0700 /var/lib/lanyard
ENV LANYARD_HOME=/var/lib/lanyard
VOLUME /var/lib/lanyard
USER node
EXPOSE 8470
ENTRYPOINT ["lanyard"]
CMD ["serve", "--listen", "0.0.0.0"]
