//! `RETURN`: matches to rows, grouped, made distinct, sorted and cut.

use super::evaluate::binary;
use super::plan::{Aggregate, Column, QueryPlan};
use super::schema::Value;
use super::walk::Walk;
use crate::base::error::Result;
use open_cypher::ast::BinaryOperator;
use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

type Row<'a> = Vec<Value<'a>>;

pub fn rows<'a>(plan: &'a QueryPlan, walk: &mut Walk<'a>) -> Result<Vec<Row<'a>>> {
    let aggregates = plan.columns.iter().any(|column| column.aggregate.is_some());
    let limit = plan.limit.unwrap_or(usize::MAX);
    let enough = if aggregates || !plan.order.is_empty() { usize::MAX } else { plan.skip.saturating_add(limit) };
    let (mut rows, mut groups, mut counted) = (Vec::<Row>::new(), BTreeMap::new(), BTreeSet::new());
    walk.run(&plan.steps, &mut |walk| {
        walk.spend(plan.columns.len())?;
        let values = plan.columns.iter().map(|column| walk.value(&column.value)).collect::<Result<Row>>()?;
        if !aggregates && !plan.distinct {
            rows.push(values);
            return Ok(rows.len() < enough);
        }
        let start = |(column, value): (&Column, &Value<'a>)| column.aggregate.map_or_else(|| value.clone(), empty);
        let key: Row = plan.columns.iter().zip(&values).map(start).collect();
        let group = *groups.entry(key).or_insert_with_key(|key| {
            rows.push(key.clone());
            rows.len() - 1
        });
        for (at, (column, value)) in plan.columns.iter().zip(values).enumerate() {
            if let Some(aggregate) = column.aggregate
                && !value.is_null()
                && (!column.distinct || counted.insert((group, at, value.clone())))
            {
                add(aggregate, &mut rows[group][at], value)?;
            }
        }
        Ok(rows.len() < enough)
    })?;
    if rows.is_empty() {
        rows.extend(plan.columns.iter().map(|column| column.aggregate.map(empty)).collect::<Option<Row>>());
    }
    rows.sort_by(|a, b| {
        let by = |&(at, descends): &(usize, bool)| if descends { b[at].cmp(&a[at]) } else { a[at].cmp(&b[at]) };
        plan.order.iter().map(by).find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
    });
    rows.iter_mut().for_each(|row| row.truncate(plan.names.len()));
    Ok(rows.into_iter().skip(plan.skip).take(limit).collect())
}

fn empty<'a>(aggregate: Aggregate) -> Value<'a> {
    match aggregate {
        Aggregate::Count | Aggregate::Sum => Value::Integer(0),
        Aggregate::Min | Aggregate::Max => Value::Null,
        Aggregate::Collect => Value::List(Vec::new()),
    }
}

fn add<'a>(aggregate: Aggregate, total: &mut Value<'a>, value: Value<'a>) -> Result<()> {
    match (aggregate, total) {
        (Aggregate::Count, Value::Integer(count)) => *count += 1,
        (Aggregate::Collect, Value::List(items)) => items.push(value),
        (Aggregate::Sum, total) => *total = binary(BinaryOperator::Add, total.clone(), value)?,
        (Aggregate::Min, least) if value < *least => *least = value,
        (Aggregate::Max, most) if most.is_null() || value > *most => *most = value,
        _ => {}
    }
    Ok(())
}
