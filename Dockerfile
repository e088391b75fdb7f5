FROM node:24-slim AS build
WORKDIR /source
COPY . .
RUN npm ci && npm prune --omit=dev --ignore-scripts

FROM node:24-slim
WORKDIR /opt/bollard
COPY --from=build /source/package.json /source/LICENSE ./
COPY --from=build /source/node_modules node_modules
COPY --from=build /source/dist dist
COPY --from=build /source/deploy deploy
COPY --from=build /source/schemas schemas
RUN ln -s /opt/bollard/dist/bollard.cjs /usr/local/bin/bollard && install -d -o node -g node /var/lib/bollard
ENV BOLLARD_HOME=/var/lib/bollard
USER 1000
EXPOSE 8480
ENTRYPOINT ["bollard"]
CMD ["serve", "--host", "0.0.0.0"]
