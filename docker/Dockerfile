# From the top of the checkout: docker build -f docker/Dockerfile -t mazed .
ARG BASE=debian:trixie-slim

FROM ${BASE} AS build
WORKDIR /source
COPY scripts/packages.sh scripts/
RUN bash -ec 'source scripts/packages.sh; need_packages "${BUILD_PACKAGES[@]}"'
COPY . .
RUN bash -ec 'source scripts/packages.sh; build build mazed' \
 && cmake --install build --component program --prefix /image/usr --strip \
 && docker/add-libraries /image /image/usr/bin/mazed

FROM scratch
COPY --from=build /image /
ENV PATH=/usr/bin MAZED_HOST=0.0.0.0
USER 65532:65532
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=5s CMD ["mazed", "health"]
ENTRYPOINT ["mazed"]
