name: GLib
families: c
recognised: { modules: glib glib-object gio gtk gst }
conventions:
  may_call:
    - { kinds: function, private: true, names: "*_init *_class_finalize *_get_type" }
    - { kinds: type, private: true, names: "*Class *Private *Interface" }
