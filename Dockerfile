FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
# The build fetches its own Node.js for the page, which stays behind in this stage.
RUN python -m venv /opt/rollbook \
    && /opt/rollbook/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin rollbook \
    && install --directory --owner rollbook --group rollbook --mode 700 /data
COPY --from=build /opt/rollbook /opt/rollbook
ENV PATH=/opt/rollbook/bin:$PATH ROLLBOOK_HOST=0.0.0.0 ROLLBOOK_PORT=8765 ROLLBOOK_DATA=/data
USER 10001
VOLUME /data
EXPOSE 8765
HEALTHCHECK --interval=10s --timeout=5s --start-period=40s CMD ["python", "-m", "rollbook_server.health"]
ENTRYPOINT ["rollbook"]
CMD ["serve"]
