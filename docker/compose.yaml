# nginx on port 8080 before three replicas: docker compose -f docker/compose.yaml up --build
services:
  mazed:
    image: mazed
    build:
      context: ..
      dockerfile: docker/Dockerfile
    environment: # passed on when they are set
      - MAZED_API_KEY
      - MAZED_CORS_ORIGIN
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped
    stop_grace_period: 30s # above --drain-ms plus --grace-ms
    deploy:
      replicas: 3
      resources:
        limits:
          cpus: "2"
          memory: 2G

  nginx:
    image: nginx:stable-alpine
    ports: ["8080:8080"]
    volumes: ["./nginx.conf:/etc/nginx/nginx.conf:ro"]
    restart: unless-stopped
    depends_on:
      mazed:
        condition: service_healthy
