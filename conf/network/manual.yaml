method: manual
file: null # a list in Bazzan's layout, or a table with source and target columns
