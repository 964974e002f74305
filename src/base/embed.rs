//! The files of `templates/` and `dictionaries/`, built into the binary.
//!
//! Every use of [`embedded!`](crate::base::embedded) is known to the tests below, which hold that no file of the two
//! folders is left out and that all data parses as the type that its reader asks for.

use serde::de::DeserializeOwned;
use std::ops::Deref;
use std::sync::OnceLock;

/// Embeds one file or several of a folder, as text or as YAML that is parsed when first used.
///
/// | Written | Gives |
/// |---|---|
/// | `embedded!("templates/site/live.js")` | `&str` |
/// | `embedded!("templates/site/", ["site.js", "frame.css"])` | a slice of [`File`] |
/// | `embedded!("dictionaries/roles.yaml" as Roles)` | a reference to [`Data<Roles>`] |
/// | `embedded!("dictionaries/effects/", ["go.yaml", "c.yaml"] as Library)` | a slice of those |
macro_rules! embedded {
    ($path:literal) => {
        $crate::base::embedded!(@file "", $path, None).text
    };
    ($folder:literal, [$($name:literal),+ $(,)?]) => {
        &[$($crate::base::embedded!(@file $folder, $name, None)),+]
    };
    ($path:literal as $type:ty) => {
        $crate::base::embedded!(@data "", $path, $type)
    };
    ($folder:literal, [$($name:literal),+ $(,)?] as $type:ty) => {
        &[$($crate::base::embedded!(@data $folder, $name, $type)),+]
    };
    (@data $folder:literal, $name:literal, $type:ty) => {{
        static DATA: $crate::base::embed::Data<$type> =
            $crate::base::embed::Data::new($crate::base::embedded!(@file $folder, $name, Some(|| DATA.check())));
        &DATA
    }};
    (@file $folder:literal, $name:literal, $check:expr) => {{
        #[cfg(test)]
        ::inventory::submit!($crate::base::embed::tests::Use { path: concat!($folder, $name), check: $check });
        $crate::base::embed::File {
            name: $name,
            text: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $folder, $name)),
        }
    }};
}
pub(crate) use embedded;

#[derive(Clone, Copy, Debug, Hash)]
pub struct File {
    /// As written in the macro, without the folder that it gives.
    pub name: &'static str,
    pub text: &'static str,
}

/// An embedded YAML file, which dereferences to its content.
pub struct Data<T> {
    pub file: File,
    parsed: OnceLock<T>,
}

impl<T: DeserializeOwned> Data<T> {
    pub const fn new(file: File) -> Self {
        Self { file, parsed: OnceLock::new() }
    }

    /// `go` for `go.yaml`.
    pub fn stem(&self) -> &'static str {
        super::paths::stem(self.file.name)
    }

    #[cfg(test)]
    pub fn check(&self) -> serde_yaml::Result<()> {
        serde_yaml::from_str::<T>(self.file.text).map(drop)
    }
}

impl<T: DeserializeOwned> Deref for Data<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.parsed.get_or_init(|| {
            let parsed = serde_yaml::from_str(self.file.text);
            parsed.unwrap_or_else(|cause| unreachable!("a test holds that {} parses: {cause}", self.file.name))
        })
    }
}

#[cfg(test)]
pub mod tests {
    use std::collections::BTreeSet;
    use std::path::Path;

    /// One file that the macro embeds somewhere.
    pub struct Use {
        pub path: &'static str,
        /// Parses it, if it is data.
        pub check: Option<fn() -> serde_yaml::Result<()>>,
    }
    inventory::collect!(Use);

    /// The path and text of each file under a path of this repository.
    pub fn files_under(path: &str) -> Vec<(String, String)> {
        let on_disk = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
        if on_disk.is_file() {
            return vec![(path.to_owned(), std::fs::read_to_string(on_disk).unwrap())];
        }
        let names = on_disk.read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
        names.filter(|name| !name.starts_with('.')).flat_map(|name| files_under(&format!("{path}/{name}"))).collect()
    }

    #[test]
    fn every_template_and_dictionary_is_embedded() {
        let embedded: BTreeSet<&str> = inventory::iter::<Use>().map(|used| used.path).collect();
        for (path, _) in ["templates", "dictionaries"].into_iter().flat_map(files_under) {
            assert!(embedded.contains(path.as_str()) || path.ends_with("/README.md"), "nothing embeds {path}");
        }
    }

    #[test]
    fn all_embedded_data_parses() {
        for Use { path, check } in inventory::iter::<Use>() {
            // Terms have a quicker reader of their own, which its test compares with YAML.
            let must_be_data = path.ends_with(".yaml") && !path.starts_with("dictionaries/terms/");
            match check {
                Some(check) => check().unwrap_or_else(|cause| panic!("{path}: {cause}")),
                None => assert!(!must_be_data, "embed {path} `as` the type that it holds"),
            }
        }
    }
}
