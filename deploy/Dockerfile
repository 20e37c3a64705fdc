# From the root of the checkout: docker build -f deploy/Dockerfile -t coedit .

FROM python:3.11-slim AS build
RUN pip install --no-cache-dir uv
# The server cannot write to its own code, so it could never compile it.
ENV UV_COMPILE_BYTECODE=1
WORKDIR /source
COPY . .
RUN uv venv /opt/coedit && uv pip install --python /opt/coedit ".[postgres]"

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home coedit && install -d -o coedit -m 700 /data
COPY --from=build /opt/coedit /opt/coedit
ENV PATH=/opt/coedit/bin:$PATH COEDIT_HOST=0.0.0.0 COEDIT_PORT=4000 COEDIT_DATA=/data
USER 10001
VOLUME /data
EXPOSE 4000
HEALTHCHECK --interval=5s --timeout=4s --start-period=30s \
    CMD ["python", "-c", "import http.client as h, os; c = h.HTTPConnection('127.0.0.1', int(os.environ['COEDIT_PORT'])); c.request('GET', '/readyz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["coedit"]
CMD ["serve"]
