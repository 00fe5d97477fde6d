metadata:
  version: 1
sources:
  harbour:
    driver: intake.catalog.local.YAMLFileCatalog
    description: Harbour Library
    args:
      path: catalogs/harbour.yaml
  upland:
    driver: intake.catalog.local.YAMLFileCatalog
    description: Upland College
    args:
      path: catalogs/upland.yaml
