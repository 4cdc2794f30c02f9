FROM node:20-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
# Pruning drops pg and bullmq, which are optional peers, so they become dependencies first, at their locked versions.
RUN npm run build \
  && for name in pg bullmq; do \
    npm pkg set "dependencies.$name=$(node -p "require('./package.json').devDependencies['$name']")" \
    && npm pkg delete "devDependencies.$name" "peerDependencies.$name" "peerDependenciesMeta.$name" || exit 1; \
  done \
  && npm prune --omit=dev --omit=optional --ignore-scripts

FROM node:20-bookworm-slim
ENV NODE_ENV=production
COPY --from=build /app /app
# /data holds your schema/, site-templates/ and watches/, and by default the store.
RUN mkdir /data && chown node:node /data
WORKDIR /data
USER node
EXPOSE 4000
ENTRYPOINT ["node", "/app/dist/cli/main.js"]
CMD ["serve", "--host", "0.0.0.0"]
