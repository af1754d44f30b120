FROM python:3.13-slim

RUN --mount=type=bind,target=/source pip install --no-cache-dir /source
RUN useradd --create-home kabale && install -d -o kabale /data

USER kabale
ENV KABALE_DATA_DIR=/data PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["kabale"]
CMD ["serve", "--host", "0.0.0.0"]
