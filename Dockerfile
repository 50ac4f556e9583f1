ARG BUILD_IMAGE=docker.io/library/node:24-alpine
ARG RUNTIME_IMAGE=docker.io/library/node:24-alpine

# The bundle is pure JavaScript, so one native build serves every architecture.
FROM --platform=$BUILDPLATFORM ${BUILD_IMAGE} AS build
WORKDIR /src
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
RUN npm run build

# Nothing runs in this stage, so other architectures need no emulator.
# scripts/xpkg/image.ts makes the same image without Docker: keep the two alike.
FROM ${RUNTIME_IMAGE}
COPY --from=build /src/LICENSE /app/LICENSE
COPY --from=build /src/proto /app/proto
COPY --from=build /src/dist /app/dist
USER 2000:2000
EXPOSE 9443 8080
ENTRYPOINT ["node", "--no-memory-reducer", "--max-semi-space-size=16", "--initial-old-space-size=64", "--heap-growing-percent=75", "--no-allocation-site-pretenuring", "--no-parallel-scavenge", "--no-concurrent-array-buffer-sweeping", "--expose-gc", "/app/dist/main.js"]
