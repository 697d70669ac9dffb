FROM python:3.14-slim AS build
WORKDIR /src
COPY pyproject.toml constraints.txt README.md ./
COPY bot bot
RUN python -m venv /opt/hearts \
    && /opt/hearts/bin/pip install --no-cache-dir -c constraints.txt .

FROM python:3.14-slim
RUN useradd --uid 10001 --no-create-home hearts \
    && install -d -o hearts -g hearts /data
COPY --from=build /opt/hearts /opt/hearts
ENV PATH=/opt/hearts/bin:$PATH \
    HEARTS_DATABASE=/data/hearts.db \
    HEARTS_HEALTH_PORT=8080
USER 10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=5s --start-period=30s \
    CMD ["python", "-c", "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['HEARTS_HEALTH_PORT'])); c.request('GET', '/'); exit(c.getresponse().status != 200)"]
ENTRYPOINT ["discord-hearts"]
