FROM python:3.11-slim

ENV PYTHONUNBUFFERED=1 PIP_NO_CACHE_DIR=1 PIP_ROOT_USER_ACTION=ignore MNEMO_DATA_DIR=/data

# It cuts recordings of any format into pieces for transcription.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ffmpeg \
    && rm -r /var/lib/apt/lists
COPY requirements.txt /source/
RUN pip install --requirement /source/requirements.txt
COPY . /source
RUN pip install --no-deps /source \
    && useradd --uid 1000 --create-home mnemo \
    && install --directory --owner mnemo --mode 700 /data

USER mnemo
WORKDIR /data
EXPOSE 8000
CMD ["mnemo", "serve", "--host", "0.0.0.0"]
