FROM python:3.11-slim-bookworm AS build
RUN python -m venv /opt/pandu
ENV PATH=/opt/pandu/bin:$PATH PIP_NO_CACHE_DIR=1
WORKDIR /source

# PyPI's PyTorch would bring gigabytes of CUDA libraries.
ARG TORCH_INDEX=https://download.pytorch.org/whl/cpu
COPY requirements.txt requirements-conda.txt ./
RUN pip install --no-deps --index-url "$TORCH_INDEX" \
    "$(sed -n 's/^pytorch-cpu==/torch==/p' requirements-conda.txt)"
RUN sed '1,/^$/d' requirements-conda.txt > beside-torch.txt \
    && pip install --no-deps --requirement beside-torch.txt --requirement requirements.txt

COPY . .
RUN pip install --no-deps . && pip check


FROM python:3.11-slim-bookworm
# A new volume takes its owner from the folder that it covers.
RUN useradd --uid 10001 --user-group --create-home --shell /usr/sbin/nologin pandu \
    && install -d -o pandu -g pandu -m 700 /var/lib/pandu /var/cache/pandu /var/backups/pandu
COPY --from=build /opt/pandu /opt/pandu
ENV PATH=/opt/pandu/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    PANDU_HOME=/var/lib/pandu \
    PANDU_CACHE=/var/cache/pandu \
    PANDU_BACKUP_FOLDER=/var/backups/pandu \
    HF_HOME=/var/cache/pandu/huggingface
USER 10001:10001
WORKDIR /var/lib/pandu
EXPOSE 8000
CMD ["pandu", "serve", "web", "--host", "0.0.0.0"]
