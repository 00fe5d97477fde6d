metadata:
  version: 1
  data_path: upland
  schedule: "0 6 1 Jan,Jul *"
sources:
  manuscripts:
    driver: csv
    args:
      urlpath: sample/catalogs/manuscripts.csv
    metadata:
      data_path: upland/manuscripts
      config: upland
