//! How code is used in Ruby without being named.

use crate::index::facts::Visibility;
use crate::index::lang::{Liveness, Pattern};

pub static LIVENESS: Liveness = Liveness {
    member_lookup: Pattern::new(
        r#"\b(send|public_send|__send__|try|method|instance_method)[( ]\s*(:?"[^"\n]*\#\{|[a-z_@])|\b\w*(instance|private|public)_methods\b|\b(\w+_)?eval[( ]"#,
    ),
    global_lookup: Pattern::new(r"\b(const_get|(safe_)?constantize|constants)\b|\b(send|eval)[( ]"),
    subtype_search: Pattern::new(
        r"\.(subclasses|descendants)\b|\bdef self\.(inherited|included|extended)\b|\bObjectSpace\b",
    ),
    bases_reach: Visibility::Private,
    reopens_types: true,
    type_bodies_run: true,
    ..Liveness::base()
};
