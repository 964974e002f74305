name: Airflow
families: python
recognised: { modules: airflow }
conventions:
  may_call:
    - { files: "**/dags/** **/plugins/**" }
