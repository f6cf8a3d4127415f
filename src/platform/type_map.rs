//! One value of each type, for code that serves several games and names none.

use std::any::Any;

#[derive(Default)]
pub struct TypeMap(Vec<Box<dyn Any + Send>>);

impl TypeMap {
    /// The value of type `T`, which starts as the default.
    pub fn get<T: Any + Send + Default>(&mut self) -> &mut T {
        if !self.0.iter().any(|value| value.is::<T>()) {
            self.0.push(Box::new(T::default()));
        }
        self.0.iter_mut().find_map(|value| value.downcast_mut()).expect("it has just been added")
    }
}
