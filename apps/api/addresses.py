ROOT = "/api/"
V1 = "/api/v1/"
MEDIA = "/api/v1/media"
ANKICONNECT = "/api/ankiconnect/"
