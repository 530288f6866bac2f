FROM python:3.13-slim

COPY . /src
RUN pip install --no-cache-dir -c /src/constraints.txt /src \
    && useradd --system --uid 888 eights \
    && install -d -o eights /data

USER eights
WORKDIR /data
VOLUME /data
ENV EIGHTS_DATABASE=/data/eights.db

ENTRYPOINT ["crazy-eights"]
CMD ["run"]
