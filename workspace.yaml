load_from:
  - python_module:
      module_name: orbench_etl.definitions
      location_name: orbench
