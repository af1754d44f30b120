FROM python:3.13-slim

RUN --mount=type=bind,target=/source \
    pip install --no-cache-dir --constraint /source/requirements.lock /source
RUN useradd --create-home --uid 1000 kabale && install -d -o kabale -g kabale -m 700 /data

USER kabale
WORKDIR /data
ENV KABALE_DATA_DIR=/data PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["kabale"]
CMD ["serve", "--host", "0.0.0.0"]
