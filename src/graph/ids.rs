//! Names, and the positions by which records point to each other.

/// An interned string: copied, compared and hashed as a pointer, ordered as text.
pub type Name = ustr::Ustr;

/// Stands for a name as the key of a busy table whose order does not count. A name's own hash has to be fetched.
pub fn address(name: Name) -> usize {
    name.as_char_ptr().addr()
}

/// Declares a typed position in a vector.
macro_rules! id_type {
    ($(#[$doc:meta])* $id:ident) => {
        $crate::graph::id_type!($(#[$doc])* #[derive(Hash)] $id, without derived hash);
    };
    ($(#[$doc:meta])* $id:ident, without derived hash) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
        #[derive(serde::Serialize, serde::Deserialize)]
        pub struct $id(pub u32);

        impl $id {
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}
pub(crate) use id_type;

/// Lets `$id` index one of the vectors of `$owner`. `$note` notes the read in place of that of the whole vector.
macro_rules! indexed_by {
    ($id:ident, $owner:ty, $field:ident: $item:ty $(, $note:path)?) => {
        impl std::ops::Index<$id> for $owner {
            type Output = $item;
            #[inline]
            fn index(&self, id: $id) -> &$item {
                let items = &self.$field;
                $(
                    $note(id);
                    let items = items.unnoted();
                )?
                &items[id.index()]
            }
        }

        impl std::ops::IndexMut<$id> for $owner {
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.$field[id.index()]
            }
        }
    };
}
pub(crate) use indexed_by;

/// Declares a typed index into one of the vectors of `$owner`.
macro_rules! index_type {
    ($(#[$doc:meta])* $id:ident, $owner:ty, $field:ident: $item:ty) => {
        $crate::graph::id_type!($(#[$doc])* $id);
        $crate::graph::indexed_by!($id, $owner, $field: $item);
    };
}
pub(crate) use index_type;

id_type!(FileId);
id_type!(SymbolId, without derived hash);
super::position_type!(
    /// A position among the definitions of one file, by which a symbol's facts are found.
    DefId
);
