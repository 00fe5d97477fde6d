metadata:
  version: 1
sources:
  harbour:
    driver: intake.catalog.local.YAMLFileCatalog
    description: Harbour Library
    args:
      path: catalogs/harbour.yaml
