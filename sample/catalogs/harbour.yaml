metadata:
  version: 1
  data_path: harbour
sources:
  open_volumes:
    description: The library's open volumes, from our own hf tables
    driver: hathi_trust
    args:
      filter: {provider: harbour, open: true}
    metadata:
      data_path: harbour/open_volumes
      config: hf
