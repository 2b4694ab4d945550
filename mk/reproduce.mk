.PHONY: reproduce reproduce-airfoils

# make reproduce DATA=folder remakes the papers' tables and figures in build/reproduce. The folder
# holds the first paper's train.npy and test.npy; without it the parts that need them are left out.
reproduce: reproduce-airfoils

reproduce-airfoils: always
	$(if $(DATA),,@echo "Leaving out the airfoil experiments: set DATA to the folder of the paper's train.npy and test.npy")
	go run ./bench/reproduce -o $(BUILD)/reproduce $(if $(DATA),-data '$(DATA)',latent weight collapse)
