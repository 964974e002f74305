name: An Apple framework
families: swift
recognised: { modules: SwiftUI UIKit AppKit Cocoa WidgetKit AppIntents }
conventions:
  may_call:
    - { kinds: type, private: true, names: "*_Previews" }
    - { kinds: method, names: "application* scene* {table,collection,scroll,text,web,map,picker}View* textField* userNotificationCenter", private: true }
