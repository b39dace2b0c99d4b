FROM python:3.12-slim

RUN apt-get update \
    && apt-get install --yes --no-install-recommends git \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 10001 drafthand \
    && install --directory --owner drafthand --mode 700 /data

COPY pyproject.toml constraints.txt README.md app.yml /source/
COPY bot /source/bot
COPY families /source/families
# Optional parts, such as "bedrock" or "vertex".
ARG EXTRA=""
RUN pip install --no-cache-dir --constraint /source/constraints.txt "/source${EXTRA:+[$EXTRA]}" \
    && rm -r /source

USER drafthand
ENV DRAFTHAND_DATA_DIR=/data
VOLUME /data
EXPOSE 3000
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:3000/healthz')"]
CMD ["drafthand", "serve", "--host", "0.0.0.0", "--port", "3000"]
