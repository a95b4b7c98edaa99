package model

// Role is the part that an XML element plays in a manual.
type Role string

// The roles that a maintainer can give to the elements of any schema.
const (
	RoleSection    Role = "section"
	RoleTitle      Role = "title"
	RoleParagraph  Role = "paragraph"
	RoleItem       Role = "item"
	RoleCode       Role = "code"
	RoleInline     Role = "inline"
	RoleInlineCode Role = "inline_code"
	RoleKeyword    Role = "keyword"
	RoleEntry      Role = "entry"
	RoleLabel      Role = "label"
	RoleTable      Role = "table"
	RoleRow        Role = "row"
	RoleHeaderRow  Role = "header_row"
	RoleCell       Role = "cell"
	RoleIgnore     Role = "ignore"
)

// Roles lists them all.
var Roles = []Role{
	RoleSection, RoleTitle, RoleParagraph, RoleItem, RoleCode, RoleInline, RoleInlineCode, RoleKeyword,
	RoleEntry, RoleLabel, RoleTable, RoleRow, RoleHeaderRow, RoleCell, RoleIgnore,
}
