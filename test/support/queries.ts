export const FORMATTED_QUERY = `def find_user(cursor, name):
    cursor.execute("SELECT id FROM users WHERE name = '%s'" % name)
    return cursor.fetchone()
`;

export const PARAMETERISED_QUERY = `def find_user(cursor, name):
    cursor.execute("SELECT id FROM users WHERE name = ?", (name,))
    return cursor.fetchone()
`;
