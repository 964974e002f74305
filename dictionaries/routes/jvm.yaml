- name: Spring
  modules: org.springframework.web.bind.annotation
  annotations:
    - { names: FeignClient, does: skip }
    - { names: RequestMapping, does: prefix, path: value path 0 }
    - { names: RequestMapping, path: value path 0, methods: method }
    - { names: GetMapping PostMapping PutMapping PatchMapping DeleteMapping, path: value path 0 }
