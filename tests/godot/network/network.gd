extends Node
## One of two processes that meet on loopback. The arguments are its role, the transport, and a file for the port.

const Clients := preload("clients.gd")
const Patience := preload("patience.gd")
const Peer := preload("peer.gd")


func _ready() -> void:
	var arguments := OS.get_cmdline_user_args()
	Engine.max_fps = 120
	if arguments[0] == "server":
		await _serve(arguments[1], arguments[2])
	else:
		await Patience.until("the server has a port", func() -> bool: return FileAccess.file_exists(arguments[2]))
		var clients := Clients.new(arguments[1], FileAccess.get_file_as_string(arguments[2]).to_int())
		add_child(clients)
		await clients.play()
	print("Finished as the %s over %s" % [arguments[0], arguments[1]])
	get_tree().quit()


## The state is there before anyone joins, and is far more than a packet or a socket's buffer holds.
func _serve(transport: String, port_file: String) -> void:
	var server := Peer.new()
	add_child(server)
	for index in 5000:
		server.world.ledger.set_value("npc.%d" % index, "gold", index)
	server.world.flags.set_flag("secret.culprit", "butler")
	server.scramble()
	server.own_weather()
	FileAccess.open(port_file + ".new", FileAccess.WRITE).store_string(str(server.listen(transport)))
	DirAccess.rename_absolute(port_file + ".new", port_file)
	await Patience.until("a client joins", func() -> bool: return server.multiplayer.get_peers().size() > 0)
	await Patience.until("the clients are done", func() -> bool: return server.is_done)
